"""What is to be shown (Scene), and the runs that follow from it (Result). No Qt here."""
