"""What works beside a board: the log, the guided fight, the autopilot's pace and the editor's estimate."""
