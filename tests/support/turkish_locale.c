#include "support/turkish_locale.h"

#include "support/scratch_folder.h"

#include <check.h>
#include <ctype.h>
#include <locale.h>
#include <stdlib.h>
#include <unistd.h>

void adopt_turkish_locale(void) {
    enter_scratch_folder();
    ck_assert_int_eq(system("localedef -i tr_TR -f ISO-8859-9 ./tr_test"), 0);
    char *folder = get_current_dir_name();
    setenv("LOCPATH", folder, 1);
    free(folder);
    ck_assert_ptr_nonnull(setlocale(LC_ALL, "tr_test"));
    ck_assert(*localeconv()->decimal_point == ',' && tolower('I') != 'i');
}
