"""Notes in Textual. BUG names the one bug that it has."""

import os

from textual.app import App
from textual.screen import Screen
from textual.widgets import Footer, Input, Label

BUG = os.environ.get("BUG")


class Ask(Screen):
    def compose(self):
        yield Label("Enter accepts")
        yield Input()

    def on_input_submitted(self, event):
        event.input.disabled = True
        self.dismiss(event.value)


class Page(Screen):
    BINDINGS = [("b", "app.back", "Back")]
    TEXT = ""

    def compose(self):
        yield Label(self.TEXT)
        yield Footer()


class Chart(Page):
    TEXT = "Words each day"

    def on_resize(self, event):
        if BUG == "tiny-chart":
            self.scale = 100 // (event.size.height // 5)


class Trash(Page):
    TEXT = "Trash"
    BINDINGS = [("r", "restore", "Restore")]

    def action_restore(self):
        app = self.app
        if app.trash or BUG == "restore-empty":
            app.notes.append(app.trash.pop())
            app.restored = True
            app.action_back()


class Home(Screen):
    BINDINGS = [
        ("a", "add", "Add"),
        ("g", "goto", "Go to"),
        ("d", "delete", "Delete"),
        ("t", "trash", "Trash"),
        ("c", "chart", "Chart"),
        ("s", "sort", "Sort"),
        ("q", "app.quit", "Quit"),
    ]

    def compose(self):
        yield Label(markup=BUG == "markup")
        yield Footer()

    def on_screen_resume(self):
        self.query_one(Label).update("\n".join(["Notes", *self.app.notes[-8:]]))

    def action_add(self):
        self.app.push_screen(Ask(), self.app.notes.append)

    def action_goto(self):
        def go(text):
            if BUG == "not-a-number" or text.isdecimal():
                self.app.at = int(text[:9] or 0)

        self.app.push_screen(Ask(), go)

    def action_delete(self):
        if self.app.notes:
            self.app.trash.append(self.app.notes.pop())
        self.on_screen_resume()

    def action_trash(self):
        self.app.push_screen(Trash())

    def action_chart(self):
        self.app.push_screen(Chart())

    def action_sort(self):
        if BUG == "sort-restored" and self.app.restored:
            self.app.notes.append(None)
        self.app.notes.sort()
        self.on_screen_resume()


class Notes(App):
    ENABLE_COMMAND_PALETTE = False

    def on_mount(self):
        self.notes, self.trash, self.restored = ["milk", "eggs"], [], False
        self.push_screen(Home())

    def action_back(self):
        if isinstance(self.screen, Page):
            self.pop_screen()


Notes().run()
