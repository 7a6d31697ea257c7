"""Every frame of the socket."""

import gc

# Starting up makes about 100,000 objects that last, and by default the collector walks them over
# and over. This comes before any other import, and still bounds the garbage to a few megabytes.
gc.set_threshold(100_000)
