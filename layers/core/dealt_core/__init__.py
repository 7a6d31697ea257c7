"""What the functions share. This file imports nothing, so each function loads only what it uses."""

import gc

# A cold start makes some 200,000 objects that all stay. At Python's own threshold, looking for
# garbage among them takes a tenth of its time.
gc.set_threshold(50_000, 5, 5)
