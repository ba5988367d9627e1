"""The menu bar, one file for each menu. Every command and its keys are declared here."""
