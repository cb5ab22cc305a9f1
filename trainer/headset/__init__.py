"""What someone in a headset sees and feels: the scene, its renderer, the menu, the tabletop and the haptics."""
