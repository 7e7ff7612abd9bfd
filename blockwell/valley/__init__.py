"""The valley as arrays, indexed [x, y, z] with y as height. It uses no clock, file or window."""
