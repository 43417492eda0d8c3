/* Turns SQL files into C, so that the installed program needs no other file.
 *
 *   embed statements FILE    a header with one `Sql` constant for each `-- name: NAME(PARAMETERS)`
 *                            section of FILE, called SQL_NAME
 *   embed files FILE...      a table of whole files, as src/base/embedded.h declares it
 */
#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char NAME_MARK[] = "-- name: ";

static FILE *open_input(const char *path) {
    FILE *file = fopen(path, "r");
    if (!file) {
        perror(path);
        exit(1);
    }
    return file;
}

static void put_literal(const char *text) {
    fputs("    \"", stdout);
    for (const unsigned char *next = (const unsigned char *)text; *next; next++) {
        if (*next == '\n')
            fputs("\\n", stdout);
        else if (strchr("\"\\?", *next))
            printf("\\%c", *next);
        else
            printf(isprint(*next) ? "%c" : "\\%03o", *next);
    }
    puts("\"");
}

/* Opens the constant for a heading of the form `name` or `name(a, b)`. */
static void begin_statement(const char *path, const char *heading) {
    int name_length = (int)strcspn(heading, "(\n");
    const char *parameters = heading + name_length + (heading[name_length] == '(');
    fputs("static const Sql SQL_", stdout);
    for (int i = 0; i < name_length; i++)
        putchar(toupper((unsigned char)heading[i]));
    printf(" = {\"%s:%.*s\", \"%.*s\", \"\"\n", path, name_length, heading,
           (int)strcspn(parameters, ")\n"), parameters);
}

static void embed_statements(const char *path) {
    FILE *file = open_input(path);
    char *line = NULL;
    size_t capacity = 0;
    const char *closing = "";
    puts("#include \"db/sql.h\"");
    while (getline(&line, &capacity, file) > 0) {
        if (!strncmp(line, NAME_MARK, strlen(NAME_MARK))) {
            fputs(closing, stdout);
            begin_statement(path, line + strlen(NAME_MARK));
            closing = "};\n";
        } else if (*closing && strncmp(line + strspn(line, " "), "--", 2) != 0) {
            put_literal(line);
        }
    }
    fputs(closing, stdout);
    free(line);
    fclose(file);
}

static void embed_files(char **paths) {
    char *line = NULL;
    size_t capacity = 0;
    puts("#include \"base/embedded.h\"\nconst EmbeddedFile embedded_files[] = {");
    for (; *paths; paths++) {
        FILE *file = open_input(*paths);
        printf("{\"%s\", \"\"\n", *paths);
        while (getline(&line, &capacity, file) > 0)
            put_literal(line);
        puts("},");
        fclose(file);
    }
    puts("{0, 0}};");
    free(line);
}

int main(int argc, char **argv) {
    if (argc == 3 && !strcmp(argv[1], "statements")) {
        embed_statements(argv[2]);
    } else if (argc >= 2 && !strcmp(argv[1], "files")) {
        embed_files(argv + 2);
    } else {
        fputs("usage: embed statements FILE | embed files FILE...\n", stderr);
        return 2;
    }
    return fflush(stdout) != 0;
}
