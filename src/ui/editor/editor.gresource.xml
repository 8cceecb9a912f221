<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/psect/Psect/editor">
    <file>psect-editor-page.ui</file>
    <file>psect-editor-status.ui</file>
    <file>psect-find-bar.ui</file>
    <file>psect-match-list.ui</file>
    <file>psect-prompt.ui</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/org/psect/Psect/icons/scalable/actions">
    <file alias="psect-mark-breakpoint-symbolic.svg">icons/psect-mark-breakpoint-symbolic.svg</file>
    <file alias="psect-mark-condition-symbolic.svg">icons/psect-mark-condition-symbolic.svg</file>
    <file alias="psect-mark-current-symbolic.svg">icons/psect-mark-current-symbolic.svg</file>
    <file alias="psect-mark-idle-breakpoint-symbolic.svg">icons/psect-mark-idle-breakpoint-symbolic.svg</file>
  </gresource>
</gresources>
