# What --lenient supplies to programs, in C and C++ first. A key lists names, and all of them get its value.

# Headers of Visual C++, MinGW and Turbo C, by their names in lower case.
headers:
  stdafx.h pch.h: |
    #include <stdio.h>
  tchar.h targetver.h sdkddkver.h crtdbg.h process.h direct.h io.h dos.h alloc.h mem.h: |
    #include <stdlib.h>
  intrin.h: |
    #include <x86intrin.h>
  conio.h: |
    #pragma once
    /* There is no keyboard, so waiting for a key ends at once and takes nothing from the input. */
    static inline int getch(void) { return 13; }
    static inline int _getch(void) { return 13; }
    static inline int getche(void) { return 13; }
    static inline int _getche(void) { return 13; }
    static inline int kbhit(void) { return 1; }
    static inline int _kbhit(void) { return 1; }
    static inline void clrscr(void) {}
  windows.h: |
    #pragma once
    #include <stdlib.h>
    #include <string.h>
  iostream.h iomanip.h fstream.h: |
    #include <fstream>
    #include <iomanip>
    #include <iostream>
    using namespace std;
  hash_map hash_set: |
    #include <ext/hash_map>
    #include <ext/hash_set>
    namespace stdext { using __gnu_cxx::hash_map; using __gnu_cxx::hash_set; }
    namespace std { using __gnu_cxx::hash_map; using __gnu_cxx::hash_set; }

# Names that those compilers have. Each value may be read more than once.
windows:
  __int64 _int64: |
    #define __int64 long long
    #define _int64 long long
  __int32 __int16 __int8: |
    #define __int32 int
    #define __int16 short
    #define __int8 char
  __forceinline __cdecl _cdecl: |
    #define __forceinline inline
    #define __cdecl
    #define _cdecl
  _tmain _TCHAR TCHAR _T: |
    #define _tmain main
    #define _TCHAR char
    #define TCHAR char
    #define _T(text) text
  DWORD LONGLONG ULONGLONG INT64 UINT64 UINT BOOL TRUE FALSE: |
    #define DWORD unsigned
    #define UINT unsigned
    #define LONGLONG long long
    #define INT64 long long
    #define ULONGLONG unsigned long long
    #define UINT64 unsigned long long
    #define BOOL int
    #define TRUE 1
    #define FALSE 0
  Sleep _sleep: |
    #define Sleep(milliseconds) ((void) 0)
    #define _sleep(milliseconds) ((void) 0)
  GetTickCount GetTickCount64: |
    #include <time.h>
    #define GetTickCount64 GetTickCount
    #define GetTickCount() ((unsigned) (clock() / (CLOCKS_PER_SEC / 1000)))
  CLK_TCK: |
    #define CLK_TCK CLOCKS_PER_SEC
  ZeroMemory: |
    #include <string.h>
    #define ZeroMemory(start, size) memset(start, 0, size)
  _fcloseall _flushall: |
    #include <stdio.h>
    #define _fcloseall() fflush(0)
    #define _flushall() fflush(0)
  _isnan _finite _hypot: |
    #define _isnan __builtin_isnan
    #define _finite __builtin_isfinite
    #define _hypot __builtin_hypot
  OutputDebugString OutputDebugStringA: |
    #define OutputDebugString(text) ((void) 0)
    #define OutputDebugStringA(text) ((void) 0)
  __declspec: |
    #define __declspec(anything)
  errno_t: |
    #define errno_t int
  _countof: |
    #define _countof(array) (sizeof(array) / sizeof((array)[0]))
  __max __min: |
    #define __max(a, b) ((a) > (b) ? (a) : (b))
    #define __min(a, b) ((a) < (b) ? (a) : (b))
  _abs64 _atoi64 _I64_MAX _I64_MIN: |
    #include <stdlib.h>
    #define _abs64 llabs
    #define _atoi64 atoll
    #define _I64_MAX __LONG_LONG_MAX__
    #define _I64_MIN (-__LONG_LONG_MAX__ - 1)
  __popcnt __popcnt64: |
    #define __popcnt __builtin_popcount
    #define __popcnt64 __builtin_popcountll
  stricmp _stricmp strcmpi _strcmpi strnicmp _strnicmp: |
    #include <strings.h>
    #define stricmp strcasecmp
    #define _stricmp strcasecmp
    #define strcmpi strcasecmp
    #define _strcmpi strcasecmp
    #define strnicmp strncasecmp
    #define _strnicmp strncasecmp
  _getchar_nolock _putchar_nolock _snprintf _strdup strtok_s: |
    #define _getchar_nolock getchar_unlocked
    #define _putchar_nolock putchar_unlocked
    #define _snprintf snprintf
    #define _strdup strdup
    #define strtok_s strtok_r
  printf_s fprintf_s: |
    #include <stdio.h>
    #define printf_s printf
    #define fprintf_s fprintf
  fopen_s freopen_s: |
    #include <stdio.h>
    #define fopen_s(file, name, mode) ((*(file) = fopen(name, mode)) ? 0 : 2)
    #define freopen_s(file, name, mode, stream) ((*(file) = freopen(name, mode, stream)) ? 0 : 2)
  scanf_s fscanf_s sscanf_s: |
    #ifndef scanf_s
    #include <stdarg.h>
    #include <stdio.h>
    #include <string.h>
    /* A size follows the argument of each %s, %c and %[, and is dropped. */
    static inline int judge_scan(FILE *file, const char *text, const char *format, ...) {
      void *to[24] = {0};
      int count = 0;
      const char *at = format;
      va_list given;
      va_start(given, format);
      while (count < 24 && (at = strchr(at, '%'))) {
        int is_stored = *++at != '*' && *at != '%';
        at += strspn(at, "*0123456789hlLjzt");
        if (is_stored) to[count++] = va_arg(given, void *);
        if (is_stored && (*at == 's' || *at == 'c' || *at == '[')) (void) va_arg(given, unsigned);
        if (*at == '[') at = strchr(at + (at[1] == '^' ? 3 : 2), ']');
        if (!at || !*at++) break;
      }
      va_end(given);
    #define JUDGE_SIX(n) to[n], to[n + 1], to[n + 2], to[n + 3], to[n + 4], to[n + 5]
    #define JUDGE_ALL JUDGE_SIX(0), JUDGE_SIX(6), JUDGE_SIX(12), JUDGE_SIX(18)
      return file ? fscanf(file, format, JUDGE_ALL) : sscanf(text, format, JUDGE_ALL);
    }
    #define scanf_s(...) judge_scan(stdin, 0, __VA_ARGS__)
    #define fscanf_s(file, ...) judge_scan(file, 0, __VA_ARGS__)
    #define sscanf_s(text, ...) judge_scan(0, text, __VA_ARGS__)
    #endif
  gets_s sprintf_s strcpy_s strcat_s memcpy_s: |
    #ifndef memcpy_s
    #include <stdio.h>
    #include <string.h>
    #define memcpy_s(to, room, from, size) (memcpy(to, from, size), 0)
    static inline char *gets_s(char *to, size_t room) {
      if (!fgets(to, room, stdin)) return 0;
      to[strcspn(to, "\n")] = 0;
      return to;
    }
    static inline int strcpy_s(char *to, size_t room, const char *from) { strcpy(to, from); return 0; }
    static inline int strcat_s(char *to, size_t room, const char *from) { strcat(to, from); return 0; }
    #ifdef __cplusplus
    #include <stdarg.h>
    template <size_t N> char *gets_s(char (&to)[N]) { return gets_s(to, N); }
    inline int strcpy_s(char *to, const char *from) { strcpy(to, from); return 0; }
    inline int strcat_s(char *to, const char *from) { strcat(to, from); return 0; }
    inline int sprintf_s(char *to, const char *format, ...) {
      va_list given; va_start(given, format); int size = vsprintf(to, format, given); va_end(given); return size;
    }
    inline int sprintf_s(char *to, size_t room, const char *format, ...) {
      va_list given; va_start(given, format); int size = vsnprintf(to, room, format, given); va_end(given); return size;
    }
    #else
    #define sprintf_s snprintf
    #endif
    #endif
  strrev _strrev strupr _strupr strlwr _strlwr itoa _itoa ltoa _ltoa _i64toa lltoa: |
    #ifndef strrev
    #include <ctype.h>
    #include <string.h>
    static inline char *_strrev(char *text) {
      char *low = text, *high = text + strlen(text);
      while (low < --high) { char kept = *low; *low++ = *high; *high = kept; }
      return text;
    }
    static inline char *_strupr(char *text) { char *at = text; for (; *at; at++) *at = toupper(*at); return text; }
    static inline char *_strlwr(char *text) { char *at = text; for (; *at; at++) *at = tolower(*at); return text; }
    static inline char *_i64toa(long long number, char *text, int base) {
      int is_signed = number < 0 && base == 10, size = 0;
      unsigned long long rest = is_signed ? 0ULL - number : number;
      do text[size++] = "0123456789abcdefghijklmnopqrstuvwxyz"[rest % base]; while (rest /= base);
      if (is_signed) text[size++] = '-';
      text[size] = 0;
      return _strrev(text);
    }
    static inline char *_itoa(int number, char *text, int base) {
      return _i64toa(base == 10 ? (long long) number : (long long) (unsigned) number, text, base);
    }
    #define strrev _strrev
    #define strupr _strupr
    #define strlwr _strlwr
    #define itoa _itoa
    #define ltoa _itoa
    #define _ltoa _itoa
    #define lltoa _i64toa
    #endif

windows-c:
  max: |
    #define max(a, b) ((a) > (b) ? (a) : (b))
  min: |
    #define min(a, b) ((a) < (b) ? (a) : (b))

# How the names in a library begin, and the flags that link it.
libraries:
  omp_: -fopenmp
  __gmp: -lgmpxx -lgmp

removed:
  gets: |
    extern "C" char *gets(char *);

# The standard headers that other libraries include along with their neighbours.
c:
  ? printf scanf fprintf fscanf sprintf sscanf snprintf puts fputs fgets getchar putchar getc putc fgetc ungetc
    fopen freopen fclose fflush feof FILE EOF stdin stdout stderr setvbuf setbuf fread fwrite
  : stdio.h
  memset memcpy memmove memcmp strlen strcpy strncpy strcmp strncmp strcat strchr strrchr strstr strtok: string.h
  malloc calloc realloc free exit system qsort bsearch rand srand atoi atol atoll atof abs labs llabs NULL: stdlib.h
  strtol strtoll strtod RAND_MAX EXIT_SUCCESS EXIT_FAILURE size_t: stdlib.h
  sqrt pow fabs floor ceil round log log2 log10 exp sin cos tan asin acos atan atan2 hypot fmod M_PI: math.h
  isdigit isalpha isalnum isspace isupper islower toupper tolower: ctype.h
  INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN LLONG_MAX LLONG_MIN ULLONG_MAX LONG_LONG_MAX CHAR_BIT: limits.h
  DBL_MAX DBL_MIN DBL_EPSILON FLT_MAX: float.h
  int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t INT32_MAX INT64_MAX: stdint.h
  time clock clock_t time_t CLOCKS_PER_SEC: time.h
  assert: assert.h
  bool true false: stdbool.h
c++:
  ? sort stable_sort reverse unique min max min_element max_element lower_bound upper_bound binary_search find
    count fill fill_n copy next_permutation prev_permutation nth_element rotate transform replace remove_if __gcd
    for_each random_shuffle count_if find_if
  : algorithm
  accumulate iota partial_sum: numeric
  string getline to_string stoi stoll: string
  cin cout cerr endl: iostream
  stringstream istringstream ostringstream basic_stringstream: sstream
  ifstream ofstream fstream: fstream
  setw setprecision setfill: iomanip
  greater less function: functional
  pair make_pair swap: utility
  numeric_limits: limits
  unique_ptr shared_ptr make_shared make_unique: memory
  back_inserter istream_iterator ostream_iterator: iterator
  tuple make_tuple tie: tuple
  queue priority_queue: queue
  map multimap: map
  set multiset: set
  vector: vector
  stack: stack
  deque: deque
  list: list
  array: array
  bitset: bitset
  unordered_map: unordered_map
  unordered_set: unordered_set

# What early versions of Python 3 had.
python:
  time.clock: |
    import time
    time.clock = time.process_time
  fractions.gcd: |
    import fractions
    def gcd(a, b):  # Unlike math.gcd, it takes the sign of b, and any kind of number.
        while b:
            a, b = b, a % b
        return a
    fractions.gcd = gcd
    fractions.__all__.append("gcd")

java:
  javafx.util.Pair javafx.util.*: |
    class Pair<K, V> implements java.io.Serializable {
        private final K key;
        private final V value;
        Pair(K key, V value) { this.key = key; this.value = value; }
        public K getKey() { return key; }
        public V getValue() { return value; }
        public String toString() { return key + "=" + value; }
        public int hashCode() { return java.util.Objects.hashCode(key) * 13 + java.util.Objects.hashCode(value); }
        public boolean equals(Object other) {
            return other instanceof Pair && java.util.Objects.equals(key, ((Pair<?, ?>) other).key)
                && java.util.Objects.equals(value, ((Pair<?, ?>) other).value);
        }
    }

pascal:
  # The real unit drives a terminal: it wraps lines at 80 columns, and prints escape codes.
  crt: |
    unit crt;
    interface
    const
      Black = 0; Blue = 1; Green = 2; Cyan = 3; Red = 4; Magenta = 5; Brown = 6; LightGray = 7; DarkGray = 8;
      LightBlue = 9; LightGreen = 10; LightCyan = 11; LightRed = 12; LightMagenta = 13; Yellow = 14; White = 15;
      Blink = 128; KeyPressed = true;
    var TextAttr: byte;
    function ReadKey: char;
    procedure ClrScr; procedure ClrEol; procedure NormVideo; procedure HighVideo; procedure LowVideo;
    procedure CursorOn; procedure CursorOff; procedure NoSound; procedure Sound(hertz: word);
    procedure Delay(milliseconds: longint); procedure GotoXY(x, y: longint);
    procedure TextColor(colour: byte); procedure TextBackground(colour: byte);
    implementation
    function ReadKey: char; begin ReadKey := #13 end;
    procedure ClrScr; begin end; procedure ClrEol; begin end; procedure NormVideo; begin end;
    procedure HighVideo; begin end; procedure LowVideo; begin end; procedure CursorOn; begin end;
    procedure CursorOff; begin end; procedure NoSound; begin end; procedure Sound(hertz: word); begin end;
    procedure Delay(milliseconds: longint); begin end; procedure GotoXY(x, y: longint); begin end;
    procedure TextColor(colour: byte); begin end; procedure TextBackground(colour: byte); begin end;
    end.
