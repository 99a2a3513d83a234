import asyncio
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import shared_memory

if __name__ == "__main__":
    numbers = input().split()
    for method in ("fork", "forkserver", "spawn"):  # The second is the default from Python 3.14.
        with multiprocessing.get_context(method).Pool(2) as pool:
            assert pool.map(int, numbers) == [1, 2]
    with ProcessPoolExecutor(1) as executor, multiprocessing.Manager() as manager:
        total = sum(manager.list(list(executor.map(int, numbers))))
    memory = shared_memory.SharedMemory(create=True, size=100)
    memory.close()
    memory.unlink()
    print(asyncio.run(asyncio.sleep(0, total)))
