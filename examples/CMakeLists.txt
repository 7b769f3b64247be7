# The example engines.
