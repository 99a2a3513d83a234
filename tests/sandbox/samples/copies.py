import os
import pathlib
import shutil
import sqlite3
import subprocess
import tarfile
import tempfile

pathlib.Path("a").write_text("#!/bin/sh\necho 3\n")
pathlib.Path("a").touch()
os.chmod("a", 0o755)
shutil.copy2("a", "b")
assert os.stat("a").st_mtime == os.stat("b").st_mtime
with tempfile.TemporaryDirectory() as folder:
    shutil.move("a", folder)
    shutil.copytree(folder, "copy")
with tarfile.open("all.tar", "w") as archive:
    archive.add("copy")
with sqlite3.connect("data.db") as database:
    database.execute("create table numbers (n)")
subprocess.run(["./b"], check=True)
