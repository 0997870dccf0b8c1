"""A task list in curses. BUG names the one bug that it has."""

import curses
import os
import sys
import time

BUG = os.environ.get("BUG")


class Tasks:
    def __init__(self, screen):
        self.screen = screen
        self.tasks = ["water plants", "pay rent", "call home"]
        self.done = set()
        self.at = 0

    def show(self, *lines, selected=None):
        rows, columns = self.screen.getmaxyx()
        self.screen.erase()
        for row, line in enumerate(lines[:rows]):
            try:
                style = curses.A_REVERSE if row == selected else 0
                self.screen.addnstr(row, 0, line, columns - 1, style)
            except curses.error:
                pass

    def key(self):
        return self.screen.get_wch()

    def ask(self, question):
        text = ""
        curses.curs_set(1)
        while True:
            self.show("Enter accepts", f"{question}: {text}")
            key = self.key()
            if key == "\n":
                curses.curs_set(0)
                return text
            if key == curses.KEY_BACKSPACE:
                text = text[:-1]
            elif isinstance(key, str) and key.isprintable():
                text += key

    def add(self):
        title = self.ask("Title")
        if BUG == "empty-title":
            title = title[0].upper() + title[1:]
        if BUG == "ascii-title":
            title.encode("ascii")
        if BUG == "cut-bytes":
            title = title.encode()[:8].decode(errors="replace")
        if title:
            self.tasks.append(title)

    def stats(self):
        while True:
            self.show("Statistics", f"{len(self.done)} done", "b back")
            columns = self.screen.getmaxyx()[1]
            if BUG == "tiny-stats":
                self.cell = 100 // (columns // 10)
            if self.key() == "b":
                return

    def page(self, title, hints):
        while True:
            self.show(title, "  ".join([*hints, "b back"]))
            key = self.key()
            if key == "b" or key in [hint[0] for hint in hints]:
                return key

    def settings(self):
        while (key := self.page("Settings", ["s sync", "x export"])) != "b":
            if key == "x":
                while BUG == "busy-export":
                    pass
                self.page("Exported", [])
            elif self.page("Sync", ["r remotes"]) == "r":
                if self.page("Remotes", ["f forget all"]) == "f":
                    if self.page("Forget every remote?", ["y yes"]) == "y" and BUG == "deep-menu":
                        del {}["origin"]

    def run(self):
        curses.curs_set(0)
        while True:
            rows = [f"[{'x' if t in self.done else ' '}] {t}" for t in self.tasks]
            hints = "a add  d delete  t toggle  i info  o options  ? help  q quit"
            self.show(hints, *rows, selected=self.at + 1)
            key = self.key()
            last = len(self.tasks) - 1
            if key == "q":
                if BUG == "quit-dirty" and self.done:
                    os._exit(0)
                return
            if key == curses.KEY_DOWN:
                self.at = max(0, min(self.at + 1, last))
            elif key == curses.KEY_UP:
                self.at = max(self.at - 1, 0)
            elif key == "a":
                self.add()
            elif key == "d" and (self.tasks or BUG == "delete-empty"):
                if self.page("Delete it?", ["y yes"]) == "y":
                    self.tasks.pop(self.at)
                    if BUG != "stale-index":
                        self.at = max(0, min(self.at, last - 1))
            elif key == "t" and self.tasks:
                self.done ^= {self.tasks[self.at]}
            elif key == "i":
                self.stats()
            elif key == "o":
                self.settings()
            elif key == "?":
                self.page("Arrows move", [])
                if BUG == "deadlock":
                    time.sleep(3600)


sys.exit(curses.wrapper(lambda screen: Tasks(screen).run()))
