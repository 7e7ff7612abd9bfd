"""What every scene is made with: assets, meshes, cameras, layout and the stage."""
