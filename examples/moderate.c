/* moderate [MODEL [POLICY]]: for each line of standard input, prints the verdict, the scores and the censored line. */
#define _POSIX_C_SOURCE 200809L /* For getline. */
#include <seemly/seemly.h>
#include <stdio.h>
#include <stdlib.h>

static void check(seemly_status status) {
  if (status == SEEMLY_OK) return;
  fprintf(stderr, "%s\n", seemly_last_error());
  exit(1);
}

int main(int argc, char** argv) {
  seemly_classifier* classifier;
  check(seemly_open(argc > 1 ? argv[1] : NULL, argc > 2 ? argv[2] : NULL, &classifier));

  printf("flagged\t");
  for (size_t i = 0; i < seemly_score_count(classifier); ++i) printf("%s\t", seemly_score_name(classifier, i));
  printf("censored\n");

  char* line = NULL;
  size_t capacity = 0;
  for (ssize_t got; (got = getline(&line, &capacity, stdin)) > 0;) {
    const size_t size = (size_t)got - (line[got - 1] == '\n');
    seemly_result* result;
    check(seemly_classify(classifier, line, size, 0, &result));
    printf("%d\t", result->flagged);
    for (size_t i = 0; i < result->score_count; ++i) printf("%.9g\t", result->scores[i]);
    seemly_free(result);

    char* censored;
    size_t censored_size;
    check(seemly_censor(classifier, line, size, NULL, &censored, &censored_size));
    fwrite(censored, 1, censored_size, stdout);
    putchar('\n');
    seemly_free(censored);
  }
  free(line);
  seemly_close(classifier);
  return 0;
}
