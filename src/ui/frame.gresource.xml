<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/psect/Psect">
    <file>menus.ui</file>
    <file>psect-dock.ui</file>
    <file>psect-menu-button.ui</file>
    <file>psect-new-project-window.ui</file>
    <file>psect-preferences.ui</file>
    <file>psect-problem-row.ui</file>
    <file>psect-problems-panel.ui</file>
    <file>psect-project-tree.ui</file>
    <file>psect-proposal-bar.ui</file>
    <file>psect-settings-window.ui</file>
    <file>psect-status-bar.ui</file>
    <file>psect-table.ui</file>
    <file>psect-tabs.ui</file>
    <file>psect-welcome.ui</file>
    <file>psect-workbench.ui</file>
    <file>style.css</file>
  </gresource>
  <gresource prefix="/org/psect/Psect/icons/scalable/actions">
    <file alias="psect-build-symbolic.svg">icons/psect-build-symbolic.svg</file>
    <file alias="psect-chip-symbolic.svg">icons/psect-chip-symbolic.svg</file>
    <file alias="psect-dock-bottom-symbolic.svg">icons/psect-dock-bottom-symbolic.svg</file>
    <file alias="psect-dock-end-symbolic.svg">icons/psect-dock-end-symbolic.svg</file>
    <file alias="psect-dock-start-symbolic.svg">icons/psect-dock-start-symbolic.svg</file>
    <file alias="psect-note-symbolic.svg">icons/psect-note-symbolic.svg</file>
  </gresource>
  <gresource prefix="/org/psect/Psect/icons/scalable/apps">
    <file>org.psect.Psect.svg</file>
  </gresource>
</gresources>
