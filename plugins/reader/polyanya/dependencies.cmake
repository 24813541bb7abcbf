list(APPEND libraries shared::text fmt::fmt)
