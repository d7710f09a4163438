from typing import Any

from django import forms
from django.utils.html import format_html

from core.admin import markup
from mastermind.room import commands
from mastermind.room.state import SEATS
from rooms.admin.rows import names_in
from rooms.models import Dispute

RULE_PERMISSION = "rooms.rule_dispute"
_NOTE_LENGTH = 2000


class NoteField(forms.CharField):
    def to_python(self, value: Any) -> str | None:
        # A browser sends each line break as two characters.
        return super().to_python(value and value.replace("\r\n", "\n"))

    def widget_attrs(self, widget: forms.Widget) -> dict[str, Any]:
        # With `maxlength`, a browser would silently cut a pasted note, and count an emoji twice.
        return {}


class RulingForm(forms.Form):
    status = forms.ChoiceField(
        label="Decision",
        choices=[("upheld", "Uphold the dispute"), ("rejected", "Reject the dispute")],
        widget=forms.RadioSelect,
        error_messages={"required": "Choose whether to uphold or reject the dispute."},
    )
    outcome = forms.ChoiceField(label="Verdict", initial="unchanged", widget=forms.RadioSelect)
    note = NoteField(
        max_length=_NOTE_LENGTH,
        widget=forms.Textarea({"rows": 3}),
        help_text="Only staff see it. It is kept for good, so write “the host” and “the guest”, not names.",
        error_messages={"required": "A ruling needs a note."},
    )
    complaints_seen = forms.IntegerField(widget=forms.HiddenInput)
    # The outcome that the user has agreed to set although they reject the dispute.
    confirmed = forms.CharField(required=False)

    def __init__(self, dispute: Dispute, data: Any = None) -> None:
        super().__init__(data, label_suffix="")
        self.complaints = dispute.complaints.count()
        verdict, names = dispute.room.verdict, names_in(dispute.room)
        self.present_outcome = verdict.winner or ("draw" if verdict.reason == "draw" else "void")
        labels: dict[str, str] = {
            **{str(seat): format_html("{} ({}) wins", markup.name(names[seat]), seat) for seat in SEATS},
            "void": "Void the game",
        }
        if present := labels.get(self.present_outcome):
            labels[self.present_outcome] = format_html("{} {}", present, markup.badge("present result"))
        outcome = self.fields["outcome"]
        assert isinstance(outcome, forms.ChoiceField)
        outcome.choices = [("unchanged", "Leave it as it is"), *labels.items()]

    def clean(self) -> None:
        given = self.cleaned_data
        # A ruling closes the dispute for both players, so refuse it if a complaint has come in unread.
        if given.get("complaints_seen") != self.complaints:
            raise forms.ValidationError("Another complaint has come in. Read it, then rule again.")
        if self.rejects_yet_changes() and given.get("confirmed") != given["outcome"]:
            raise forms.ValidationError(
                "You are rejecting the dispute, yet changing the result. The players would be told both. "
                "Change one of the two, or confirm below."
            )

    def rejects_yet_changes(self) -> bool:
        given = getattr(self, "cleaned_data", {})
        stands = given.get("outcome") in (None, "unchanged", self.present_outcome)
        return given.get("status") == "rejected" and not stands

    def ruling(self, staff_id: int) -> commands.Ruling:
        given = self.cleaned_data
        return commands.Ruling(given["status"], given["outcome"], given["note"], staff_id)
