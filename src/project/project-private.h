/* The inside of a project, for the file that reads and writes it. */
#pragma once

#include "project/project.h"

#define PROJECT_GROUP "project"

typedef struct
{
  GPtrArray *written; /* as the user gave them; NULL while the option is unset */
  GPtrArray *joined;  /* the same, with paths joined to the folder */
  gboolean is_argument;
} ProjectValue;

struct _Project
{
  char *folder;
  gboolean has_file;
  ProjectValue values[OPTION_COUNT];
};
