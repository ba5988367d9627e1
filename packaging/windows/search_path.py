"""`search_path.py add|remove FOLDER` edits the user's PATH, for the installer and the uninstaller.

NSIS's own strings end at 1,024 characters, and would cut a longer PATH short.
"""

import sys
import winreg

assert sys.platform == "win32"
action, folder = sys.argv[1:]
with winreg.CreateKey(winreg.HKEY_CURRENT_USER, "Environment") as key:
    try:
        path, kind = winreg.QueryValueEx(key, "Path")
    except FileNotFoundError:
        path, kind = "", winreg.REG_EXPAND_SZ
    entries = [entry for entry in path.split(";") if path and entry.lower() != folder.lower()]
    if action == "add":
        entries.append(folder)
    if entries:
        winreg.SetValueEx(key, "Path", 0, kind, ";".join(entries))
    elif path:
        winreg.DeleteValue(key, "Path")
