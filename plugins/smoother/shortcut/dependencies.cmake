list(APPEND libraries smoother::funnel)
