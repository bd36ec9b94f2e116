"""Setting exercises, keeping a learner's attempts, and marking a class's."""
