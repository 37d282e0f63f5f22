"""Speech recognizer output, one module per vendor.

`fields` normalizes a message, `segments` defines what a vendor's reader returns, `assembler` joins a stream's results
into utterances, and `responses` selects the reader.
"""
