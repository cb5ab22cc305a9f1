"""What someone in a headset sees and feels: the scene, its renderer, the menu, tabletop and haptics."""
