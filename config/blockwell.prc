# Panda3D's settings, loaded before any window opens.
window-title Blockwell
load-display pandagl
print-pipe-types false

# On Windows, draw at the screen's real pixels instead of being stretched to a blur.
dpi-aware true
dpi-window-resize true

# Show a frame as soon as it is drawn, not at the start of the next.
auto-flip true

# The alpha is never used, but Mesa copies quickly only from a window that has it, as a texture does.
framebuffer-alpha true
alpha-bits 8
textures-power-2 none

# Left empty: no cache in the player's home.
model-cache-dir

audio-library-name p3openal_audio

# The game reports a missing display or sound card in its own words.
notify-level error
notify-level-device fatal
notify-level-display fatal
notify-level-x11display fatal
notify-level-glxdisplay fatal
notify-level-egldisplay fatal
notify-level-audio fatal
notify-level-glgsg error
default-directnotify-level error

# A box fits a line of text closely, where a sphere would have much more of the window drawn again.
bounds-type box

# Look through a tenth of the cached render states in each frame, and not all of them, for those to free.
garbage-collect-states-rate 0.1

# Models are loaded without Panda3D's plug-ins, and looking for those would slow the launch.
loader-support-entry-points false
