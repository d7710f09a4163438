from collections.abc import Mapping
from typing import Any

from django import forms
from django.utils.html import format_html

from games.admin import marks
from mastermind.room import commands
from mastermind.room.state import SEATS, Seat

RULE_PERMISSION = "rooms.rule_dispute"
_NOTE_LENGTH = 2000


class RulingForm(forms.Form):
    status = forms.ChoiceField(
        label="Decision",
        choices=[("upheld", "Uphold the dispute"), ("rejected", "Reject the dispute")],
        widget=forms.RadioSelect,
        error_messages={"required": "Choose whether to uphold or reject the dispute."},
    )
    outcome = forms.ChoiceField(label="Verdict", initial="unchanged", widget=forms.RadioSelect)
    note = forms.CharField(
        max_length=_NOTE_LENGTH,
        widget=forms.Textarea({"rows": 3}),
        help_text="Only staff see it. It is kept for good, so write “the host” and “the guest”, not names.",
        error_messages={"required": "A ruling needs a note."},
    )
    complaints_seen = forms.IntegerField(widget=forms.HiddenInput)

    def __init__(self, names: Mapping[Seat, str], complaints: int, data: Any = None) -> None:
        super().__init__(data, label_suffix="")
        self.complaints = complaints
        outcome = self.fields["outcome"]
        assert isinstance(outcome, forms.ChoiceField)
        outcome.choices = [
            ("unchanged", "Leave it as it is"),
            *((seat, format_html("{} ({}) wins", marks.name(names[seat]), seat)) for seat in SEATS),
            ("void", "Void the game"),
        ]

    def clean(self) -> None:
        # A ruling closes the dispute for both players, so it must not bury a complaint that nobody has read.
        if self.cleaned_data.get("complaints_seen") != self.complaints:
            raise forms.ValidationError("Another complaint has come in. Read it, then rule again.")

    def ruling(self, staff_id: int) -> commands.Ruling:
        given = self.cleaned_data
        return commands.Ruling(given["status"], given["outcome"], given["note"], staff_id)
