"""The coupon collector's problem."""
