"""Works with several views of one grid: follows a lattice from frame to frame, and stitches views into one picture."""
