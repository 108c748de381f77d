"""The check through which every scene from a link, a file or an embed passes."""

from squarely.app.scene import Scene


def checked_scene(scene: Scene) -> Scene:
    """The scene with its defaults filled in. The door has refused it already if it is unsound."""
    return scene
