#include <assert.h>
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#include <utime.h>

int main(void) {
    struct stat status;
    assert(fstat(0, &status) == 0);
    char *input = mmap(0, status.st_size, PROT_READ, MAP_PRIVATE, 0, 0);
    FILE *kept = tmpfile();
    assert(input != MAP_FAILED && kept);
    fwrite(input, 1, status.st_size, kept);
    rewind(kept);

    char name[] = "/tmp/sampleXXXXXX", folder[] = "/var/tmp/sampleXXXXXX", other[L_tmpnam];
    int file = mkstemp(name);
    assert(file >= 0 && posix_fallocate(file, 0, 4096) == 0 && fchmod(file, 0640) == 0);
    assert(tmpnam(other) && rename(name, other) == 0 && utime(other, &(struct utimbuf){5, 5}) == 0);
    assert(stat(other, &status) == 0 && (status.st_mode & 0777) == 0640 && status.st_mtime == 5);
    assert(remove(other) == 0 && mkdtemp(folder) && opendir(folder) && rmdir(folder) == 0);
    assert(mkfifo("queue", 0600) == 0);

    int a, b;
    assert(fscanf(kept, "%d %d", &a, &b) == 2 && freopen("/dev/stdout", "w", stdout));
    printf("%d\n", a + b);
}
