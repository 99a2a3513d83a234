#include <assert.h>
#include <fcntl.h>
#include <locale.h>
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <time.h>
#include <unistd.h>

static void *nothing(void *given) { return given; }
static void ring(int number) {}

int main(void) {
    struct rlimit stack;
    assert(getrlimit(RLIMIT_STACK, &stack) == 0 && setrlimit(RLIMIT_STACK, &stack) == 0);
    time_t now = time(0);
    assert(localtime(&now) && setlocale(LC_ALL, "") && sysconf(_SC_NPROCESSORS_ONLN) > 0);
    pthread_t thread;
    assert(pthread_create(&thread, 0, nothing, 0) == 0 && pthread_join(thread, 0) == 0);
    signal(SIGALRM, ring);
    ualarm(1000, 1000);
    pause();
    ualarm(0, 0);
    char name[40];
    sprintf(name, "/sample-%d-%ld", getpid(), (long)now);
    assert(sem_open(name, O_CREAT, 0600, 1) != SEM_FAILED && sem_unlink(name) == 0);
    assert(fopen("/dev/urandom", "r") && fopen("/proc/self/statm", "r") && system("true") == 0);
    assert(setpriority(PRIO_PROCESS, 0, 19) == 0);
    int sum;
    assert(fscanf(popen("expr 1 + 2", "r"), "%d", &sum) == 1);
    printf("%d\n", sum);
}
