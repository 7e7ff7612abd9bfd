"""The valley as arrays, indexed [x, y, z] with y as height. No clock, no file, no window."""
