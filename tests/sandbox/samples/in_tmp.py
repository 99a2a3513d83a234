import os
import shutil
import uuid

folder = f"/tmp/{uuid.uuid4()}"
os.makedirs(f"{folder}/inner")
os.chdir(folder)
with open("inner/a", "w") as file:
    file.write(input())
assert os.listdir(f"{folder}/inner") == ["a"]
with open(f"{folder}/inner/a") as file:
    print(sum(map(int, file.read().split())))
shutil.rmtree(folder)
