<?xml version="1.0" encoding="UTF-8"?>
<schemalist gettext-domain="psect">
  <!-- The values are AdwColorScheme's. -->
  <enum id="org.psect.Psect.Style">
    <value nick="desktop" value="0"/>
    <value nick="light" value="1"/>
    <value nick="dark" value="4"/>
  </enum>
  <schema id="org.psect.Psect" path="/org/psect/Psect/">
    <key name="style" enum="org.psect.Psect.Style">
      <default>'desktop'</default>
      <summary>Whether the windows are light or dark</summary>
    </key>
    <key name="style-scheme" type="s">
      <default>'Adwaita'</default>
      <summary>The colour scheme of source</summary>
    </key>
    <key name="font" type="s">
      <default>'Monospace 10'</default>
      <summary>The font of source</summary>
    </key>
    <key name="show-line-numbers" type="b">
      <default>true</default>
      <summary>Whether line numbers are shown</summary>
    </key>
    <key name="show-code-gutter" type="b">
      <default>true</default>
      <summary>Whether addresses, bytes and cycles are shown</summary>
    </key>
    <key name="mnemonic-column" type="u">
      <range min="1" max="60"/>
      <default>8</default>
      <summary>The column of mnemonics, from 0</summary>
    </key>
    <key name="operand-column" type="u">
      <range min="2" max="80"/>
      <default>16</default>
      <summary>The column of operands, from 0</summary>
    </key>
    <key name="comment-column" type="u">
      <range min="3" max="120"/>
      <default>32</default>
      <summary>The column of comments, from 0</summary>
    </key>
    <key name="tab-width" type="u">
      <range min="1" max="16"/>
      <default>8</default>
      <summary>The width of a tab</summary>
    </key>
    <key name="window-size" type="(iib)">
      <default>(1280, 820, false)</default>
      <summary>The width and height of the last window, and whether it was maximized</summary>
    </key>
    <key name="recent" type="aay">
      <default>[]</default>
      <summary>The projects opened last</summary>
    </key>
  </schema>
</schemalist>
