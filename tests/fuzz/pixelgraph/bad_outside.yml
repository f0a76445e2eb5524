color: {texture: ../../../up.png}
