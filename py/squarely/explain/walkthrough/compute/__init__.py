"""Where the numbers are computed, rounded and chosen for show. Nothing here writes."""
