/* The `%%` lines of a listing or a log. */
#pragma once

#include "project/project.h"

#define ERROR_LOG_MARK "%%"

gboolean error_log_is_marked (const char *line);

/* The source that LINE, in the file at LOG_PATH, speaks of. It reads “%% FILE:LINE:COLUMN: text”
 * and the original assembler's “%%12: text”, whose file follows from the log's name. The result
 * has no path if LINE names no place, or none that exists. */
SourcePos error_log_find_source (const char *line, const char *log_path, const Project *project);
