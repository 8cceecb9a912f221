/* The commands that ask the build about the cursor's place. The build, if any, is fresh. */
#pragma once

#include "psect-editor-view.h"

void command_go_to_definition (PsectEditorView *view);
void command_find_references (PsectEditorView *view);
void command_rename_symbol (PsectEditorView *view);
void command_quick_fix (PsectEditorView *view);
void command_show_details (PsectEditorView *view);
void command_show_expansion (PsectEditorView *view);
