"""Spies Like Us, after the NUMB3RS activity by Texas Instruments and NCTM."""
