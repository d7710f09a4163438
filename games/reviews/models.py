from django.db import models
from django.utils import timezone


class StoredReview(models.Model):
    """Keyed by a hash of the rules, clues and hint, which is all that a review depends on."""

    key = models.UUIDField(primary_key=True)
    body = models.TextField()
    made_at = models.DateTimeField(default=timezone.now)

    class Meta:
        app_label = "games"

    def __str__(self) -> str:
        return f"Review {self.key}"
