"""Gymnasium environments. Importing this registers them, and only their ids are promised to stay."""

import gymnasium

gymnasium.register("Blockwell/Place-v0", "blockwell.gym.place:PlaceEnv")
gymnasium.register("Blockwell/Keys-v0", "blockwell.gym.keys:KeysEnv")
