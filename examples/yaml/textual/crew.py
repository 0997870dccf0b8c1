"""A table of people. The key d asks, and then removes the one under the cursor."""

from textual.app import App
from textual.containers import Vertical
from textual.screen import ModalScreen
from textual.widgets import Button, DataTable, Label

CREW = [("Ada", "analyst"), ("Grace", "admiral"), ("Edsger", "writer")]


class Confirm(ModalScreen[bool]):
    def __init__(self, person):
        super().__init__()
        self.person = person

    def compose(self):
        with Vertical() as box:
            box.border_title = "Confirm"
            yield Label(f"{self.person} will go")
            yield Button("Remove", id="remove", compact=True)
            yield Button("Keep", id="keep", compact=True)

    def on_button_pressed(self, event):
        self.dismiss(event.button.id == "remove")


class Crew(App):
    BINDINGS = [("d", "remove"), ("q", "quit")]
    CSS = """
    DataTable { border: round white; height: 1fr; }
    Confirm { align: center middle; }
    Vertical { border: double white; width: 24; height: 5; }
    """

    def compose(self):
        table = DataTable(cursor_type="row")
        table.border_title = "Crew"
        table.add_columns("Name", "Role")
        for name, role in CREW:
            table.add_row(name, role, key=name)
        yield table

    def action_remove(self):
        table = self.query_one(DataTable)
        name = table.get_row_at(table.cursor_row)[0]
        self.push_screen(Confirm(name), lambda sure: table.remove_row(name) if sure else None)


Crew().run()
