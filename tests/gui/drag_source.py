"""A window from which the files on the command line can be dragged, as from a file manager."""

import sys

import gi

gi.require_versions({"Gdk": "4.0", "Gtk": "4.0"})
from gi.repository import Gdk, Gio, GLib, Gtk  # noqa: E402

uris = "".join(Gio.File.new_for_path(path).get_uri() + "\r\n" for path in sys.argv[1:])
content = Gdk.ContentProvider.new_union([
    Gdk.ContentProvider.new_for_bytes("text/uri-list", GLib.Bytes(uris.encode())),
    Gdk.ContentProvider.new_for_value("\n".join(sys.argv[1:]))])
window = Gtk.Window(title="Files", decorated=False, default_width=60, default_height=60,
                    child=Gtk.Label(label="Files"))
window.get_child().add_controller(Gtk.DragSource(content=content))
window.present()
GLib.MainLoop().run()
