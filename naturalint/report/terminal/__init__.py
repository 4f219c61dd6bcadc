"""What is drawn with rich: findings, scores and explanations."""
