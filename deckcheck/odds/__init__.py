"""Goals, and the chance that an opening hand meets them."""
