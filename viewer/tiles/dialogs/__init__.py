"""The dialogs of the screen: settings, files, the strategy and challenges."""
