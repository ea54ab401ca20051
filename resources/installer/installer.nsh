!include WordFunc.nsh

; Windows keeps this folder on each user's PATH, so the installer need not edit PATH.
!define SONDE_COMMAND "$LOCALAPPDATA\Microsoft\WindowsApps\sonde.cmd"

!macro customInstall
  ; cmd reads the file in another code page, which would garble a user's name that is not ASCII.
  ${WordReplace} "$INSTDIR" "$LOCALAPPDATA" "%LOCALAPPDATA%" "+1" $1
  CreateDirectory "$LOCALAPPDATA\Microsoft\WindowsApps"
  FileOpen $0 "${SONDE_COMMAND}" w
  FileWrite $0 '@rem Runs the sonde command. Written by Sonde.$\r$\n@"$1\resources\bin\sonde.cmd" %*$\r$\n'
  FileClose $0
!macroend

!macro customUnInstall
  Delete "${SONDE_COMMAND}"
!macroend
