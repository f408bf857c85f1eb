"""Which symptoms go with which diseases, drugs and histories, and which concepts are alike."""
