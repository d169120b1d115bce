"""What all leaves share, and the leaves that look after the robot in any tree."""
