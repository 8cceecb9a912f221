<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/org/psect/Psect/inspector">
    <file>psect-inspector-page.ui</file>
    <file>psect-story.ui</file>
    <file>style.css</file>
  </gresource>
</gresources>
