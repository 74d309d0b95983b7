"""What works beside a board: the guided fight, the bell, the autopilot's pace and advice, and the estimate."""
