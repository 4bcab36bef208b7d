/* Every Rust program for Windows imports ProcessPrng, which Wine 8 lacks. This stands in for it in tests. */
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T length) {
    return RtlGenRandom(bytes, (ULONG)length);
}
