/* Runs `python -m MODULE arguments…` in this process. LIBRARY is Python's DLL, from this folder. */
#include <stdlib.h>
#include <string.h>
#include <wchar.h>
#include <windows.h>

enum { LONGEST_PATH = 32768 };

int wmain(int count, wchar_t **given) {
    static wchar_t relative[LONGEST_PATH + sizeof LIBRARY], path[LONGEST_PATH];
    GetModuleFileNameW(NULL, relative, LONGEST_PATH);
    wcscpy(wcsrchr(relative, L'\\') + 1, LIBRARY);
    GetFullPathNameW(relative, LONGEST_PATH, path, NULL);

    HMODULE python = LoadLibraryExW(path, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    int (*run)(int, wchar_t **) = python ? (void *)GetProcAddress(python, "Py_Main") : NULL;
    if (!run) {
        MessageBoxW(NULL, L"Some of its files are missing or damaged. Install it again.",
                    L"Descent Explorer cannot start", MB_ICONERROR);
        return 1;
    }

    /* Extensions need the C++ runtime beside Python's DLL, since Windows does not come with it. */
    *wcsrchr(path, L'\\') = 0;
    AddDllDirectory(path);

    wchar_t **words = calloc(count + 3, sizeof *words);
    words[0] = given[0];
    words[1] = L"-m";
    words[2] = MODULE;
    memcpy(words + 3, given + 1, (count - 1) * sizeof *words);
    return run(count + 2, words);
}
