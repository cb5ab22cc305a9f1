"""The menu in the headset, as pure logic: controllers and facts go in; a panel and commands come out."""
