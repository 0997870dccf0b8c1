# A mail reader in curses, which is tested as a command.
import curses
import os
import sys
import threading
import time

MAIL = ["Lunch", "Invoice", "Holiday"]
lock = threading.Lock()


def draw(screen, at, unread):
    screen.erase()
    for row, subject in enumerate(MAIL):
        screen.addstr(row, 0, subject, curses.A_REVERSE if row == at else curses.A_NORMAL)
    screen.addstr(4, 0, f"{len(unread)} unread")
    screen.refresh()


def main(screen):
    curses.curs_set(0)
    at, unread = 0, set(MAIL)
    while True:
        draw(screen, at, unread)
        key = screen.getch()
        with lock:
            if key == curses.KEY_DOWN:
                at = min(at + 1, len(MAIL) - 1)
            elif key == curses.KEY_UP:
                at = max(at - 1, 0)
            elif key == ord("\n"):
                unread.discard(MAIL[at])
            elif key == ord("q"):
                return


curses.wrapper(main)
