"""The links, game IDs and files of other puzzle programs: pzpr.js, PencilBox and Range."""
