list(APPEND libraries merge::longest-edge)
